import sys

from statec.cli import main

sys.exit(main())
