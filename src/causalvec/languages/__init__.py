"""What differs between languages, as data. Importing it is cheap, so queries use it too."""

import unicodedata

from causalvec.chinese import to_simplified
from causalvec.languages.chinese import CHINESE
from causalvec.languages.english import ENGLISH
from causalvec.languages.lexicon import Lexicon

LEXICONS: dict[str, Lexicon] = {"en": ENGLISH, "zh": CHINESE}


def fold(text: str, lexicon: Lexicon) -> str:
    """A user's word in the spelling of the vocabulary: lower case, single spaces, Simplified script."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return (to_simplified(text) if lexicon is CHINESE else text).lower()
