"""From files as users have them to shards of normalised documents."""
