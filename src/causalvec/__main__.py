"""python -m causalvec"""

import sys

from causalvec.cli import main

sys.exit(main())
