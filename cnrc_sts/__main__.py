import sys

from cnrc_sts.cli import main

if __name__ == "__main__":
    sys.exit(main())
