import sys

from bulkhead_agent.cli import main

sys.exit(main())
