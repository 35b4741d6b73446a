#!/usr/bin/env python
from durak_site.cli import main

if __name__ == "__main__":
    main()
