"""Serve the page where pupils write and teachers get a class report, and answer editors as LanguageTool does."""

import argparse
import ipaddress
import os
import socket

from kanaseg.cli import options
from kanaseg.errors import KanasegError, reported

_PORT = 8081  # where LanguageTool's add-ons look for a server on this computer


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="kanaseg-serve", description=__doc__)
    parser.add_argument("--port", type=int, default=_PORT, metavar="N", help=f"default: {_PORT}; 0 takes a free one")
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer alone; 0.0.0.0 is its networks too")
    options.add_check_options(parser)
    options.add_segmenter_options(parser)
    args = parser.parse_args(argv)
    if not 0 <= args.port < 2**16:
        parser.error(f"there is no port {args.port}; choose one up to 65535")
    with reported(parser.prog, extra="web"):
        _serve(args)


def _serve(args: argparse.Namespace) -> None:
    import uvicorn

    from kanaseg.formats.review import review
    from kanaseg.web.app import Server

    with _listening(args.host, args.port) as listener:
        segmenter = options.segmenter(args)
        review(
            segmenter, "じゅんびをします。", kinds=args.kinds, confidence=args.confidence
        )  # loads, and tries the options
        server = Server(segmenter, args.language, bool(args.hints), args.kinds, args.confidence, args.encoding)
        bound, port = listener.getsockname()[:2]
        address, name = ipaddress.ip_address(bound), f"[{args.host}]" if ":" in args.host else args.host
        hosts = ["localhost", "127.0.0.1", "[::1]", name] if address.is_loopback else None
        print(
            f"Open http://{socket.gethostname() if address.is_unspecified else name}:{port}/ (Ctrl-C stops)", flush=True
        )
        # The logs are off, since an address or an error may quote a pupil.
        app = server.app(hosts)
        config = uvicorn.Config(app, ws="none", log_level="critical", access_log=False, timeout_graceful_shutdown=1)
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise KanasegError(f"cannot listen on {host}, port {port}: {cause}; give another --port or --host") from None
