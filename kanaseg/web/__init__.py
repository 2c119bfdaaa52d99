"""The server behind the live page, the class report and editors. It needs the extra `web`."""
