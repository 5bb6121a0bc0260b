"""Runs aiosmtpd on loopback. Prints its port, and then each mail as a line of JSON, as Python's own parser reads it."""
import asyncio
import base64
import email
import email.policy
import json
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor

from aiosmtpd.smtp import SMTP, AuthResult

encryption, user, password, certificate, key = sys.argv[1:]
printer = ThreadPoolExecutor(1)  # a mail can fill the pipe, and must be answered before the test reads it


class Handler:
    def __init__(self):
        self.refused = set()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("full@") and address not in self.refused:
            self.refused.add(address)
            return "452 The mailbox is full"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        printer.submit(print, json.dumps({
            "Recipients": envelope.rcpt_tos,
            "Header": {name: [str(value) for value in message.get_all(name)] for name in message.keys()},
            "Text": message.get_body().get_content().replace("\r\n", "\n"),
            "Files": {part.get_filename(): base64.b64encode(part.get_content()).decode()
                      for part in message.iter_attachments()},
            "Encrypted": server.transport.get_extra_info("ssl_object") is not None,
            "SignedIn": bool(session.authenticated),
        }), flush=True)
        if envelope.rcpt_tos[0].startswith("silent@"):
            server.transport.abort()
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    if (given.login.decode(), given.password.decode()) == (user, password):
        return AuthResult(success=True)
    return AuthResult(success=False, handled=False, message="535 Not the password: " + given.password.decode())


async def main():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    handler, starttls = Handler(), encryption == "starttls"
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(handler, hostname="mail.test", authenticator=authenticate,
                     tls_context=tls if starttls else None, auth_require_tls=starttls),
        "127.0.0.1", 0, ssl=tls if encryption == "tls" else None)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)  # so that it never outlives its test


asyncio.run(main())
