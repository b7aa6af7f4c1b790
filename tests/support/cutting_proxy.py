"""A TCP proxy that loses replies: the server has done the work, and the client never hears."""

import contextlib
import select
import socket
import socketserver
import threading


class CuttingProxy(socketserver.ThreadingTCPServer):
    """While `cutting`, hangs up on the reply to one in `every` requests that contain `mark`."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, target_port, mark, every):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.port = self.server_address[1]
        self.target_port, self.mark, self.every = target_port, mark, every
        self.cutting = False
        self.silently = False
        """Leaves the client waiting instead, as a lost route does."""
        self.marked = self.cuts = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def dooms(self, request):
        if not (self.cutting and self.mark in request):
            return False
        self.marked += 1
        return self.marked % self.every == 0


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, client, doomed = self.server, self.request, False
        with (
            contextlib.suppress(OSError),
            socket.create_connection(("127.0.0.1", proxy.target_port)) as server,
        ):
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := (source := select.select([client, server], [], [])[0][0]).recv(65536):
                if source is client:
                    doomed = doomed or proxy.dooms(data)
                    server.sendall(data)
                elif doomed:
                    proxy.cuts += 1
                    while proxy.silently and client.recv(65536):
                        pass
                    return
                else:
                    client.sendall(data)
