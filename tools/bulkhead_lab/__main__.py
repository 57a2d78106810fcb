import sys

from bulkhead_lab.commands import main

sys.exit(main())
