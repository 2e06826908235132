"""A device that holds passkeys: one in software for Django's test client, and Chromium's own."""

import json
import os
from hashlib import sha256

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import (
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

SIGN_IN = "/accounts/passkeys/login/"
ADD = "/accounts/passkeys/add/"
CONFIRM = "/accounts/passkeys/reauthenticate/"
FLAG = AuthenticatorData.FLAG


def local_browser(**headers):
    """A client at the one address of plain HTTP where browsers allow passkeys."""
    return Client(headers={"Host": "localhost", **headers})


class Passkey:
    def __init__(self, origin="http://localhost", verifies=True):
        self.origin, self.flags = origin, FLAG.UP | (FLAG.UV if verifies else 0)
        self.id, self.key, self.handle = os.urandom(16), ec.generate_private_key(ec.SECP256R1()), ""

    def use(self, client, path, **fields):
        """Does what the page's script does, and gives the last answer."""
        fields["passkey"] = ""
        answer = client.post(path, fields)
        if answer.status_code != 200 or answer["Content-Type"] != "application/json":
            return answer
        return client.post(path, {**fields, "credential": self.answer(answer.json())})

    def answer(self, options):
        [(step, asked)] = options.items()
        return json.dumps(getattr(self, step)(asked["publicKey"]))

    def create(self, options):
        self.handle = options["user"]["id"]
        public = ES256.from_cryptography_key(self.key.public_key())
        made = AttestedCredentialData.create(bytes(16), self.id, public)
        data = self._data(options["rp"]["id"], FLAG.AT, made)
        client = CollectedClientData.create("webauthn.create", options["challenge"], self.origin)
        attestation = AttestationObject.create("none", data, {})
        return self._credential(clientDataJSON=client, attestationObject=attestation)

    def get(self, options):
        data = self._data(options["rpId"])
        client = CollectedClientData.create("webauthn.get", options["challenge"], self.origin)
        signature = self.key.sign(data + client.hash, ec.ECDSA(hashes.SHA256()))
        signed = self._credential(
            clientDataJSON=client, authenticatorData=data, signature=signature
        )
        signed["response"]["userHandle"] = self.handle
        return signed

    def _data(self, site, flags=0, made=b""):
        return AuthenticatorData.create(sha256(site.encode()).digest(), self.flags | flags, 0, made)

    def _credential(self, **parts):
        response = {name: websafe_encode(part) for name, part in parts.items()}
        name = websafe_encode(self.id)
        return {"type": "public-key", "id": name, "rawId": name, "response": response}


def stored_passkey():
    """The data of an `Authenticator` that nobody can sign in with."""
    options = {"user": {"id": ""}, "rp": {"id": "localhost"}, "challenge": "AAAA"}
    return {"name": "Chrome · Android", "credential": Passkey().create(options)}


class VirtualAuthenticator:
    """Chromium's stand-in for a phone's screen lock."""

    def __init__(self, page):
        self._tools = page.context.new_cdp_session(page)
        self._tools.send("WebAuthn.enable")
        options = {"protocol": "ctap2", "transport": "internal", "hasResidentKey": True}
        options |= {"hasUserVerification": True, "isUserVerified": True}
        self._id = self._tools.send("WebAuthn.addVirtualAuthenticator", {"options": options})

    @property
    def passkeys(self):
        return self._tools.send("WebAuthn.getCredentials", self._id)["credentials"]

    def sync_from(self, other):
        for passkey in other.passkeys:
            self._tools.send("WebAuthn.addCredential", {**self._id, "credential": passkey})

    def recognise_owner(self, recognises):
        self._tools.send("WebAuthn.setUserVerified", {**self._id, "isUserVerified": recognises})
