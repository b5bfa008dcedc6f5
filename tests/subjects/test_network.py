import datetime
import ipaddress
import ssl
import sys

import pytest
import truststore
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from support.mock import Mock
from support.studies import bank

import rasero
from rasero.subjects.calls import Fault
from rasero.subjects.network import proxy_for, trusted_certificates


@pytest.fixture
def certificate(tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=mock")
    today, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, today - day, today + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "mock.pem").write_bytes(private + signed.public_bytes(pem))
    return tmp_path / "mock.pem"


def test_a_server_is_trusted_only_once_its_certificate_is_named(tmp_path, certificate, monkeypatch):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    server = Mock(context)
    try:
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        assert "TLS handshake failed" in rasero.run(bank(tmp_path, server.subject(), questions=1)).faults[0]
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "study.toml"))
        assert "PEM format" in rasero.run(tmp_path).faults[0]
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert (rasero.run(tmp_path).faults, len(server.seen)) == ([], 1)
    finally:
        server.close()


def test_the_systems_store_is_used_where_pythons_is_another(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert isinstance(trusted_certificates(), truststore.SSLContext)


@pytest.mark.parametrize("variable", ["https_proxy", "all_proxy"])
@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "SOCKS4"])
def test_a_socks_proxy_is_named_without_its_password(monkeypatch, variable, scheme):
    for name in ("https_proxy", "no_proxy"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv(variable, f"{scheme}://me:secret@127.0.0.1:1080")
    with pytest.raises(Fault, match=f"^{variable.upper()} names a SOCKS proxy") as raised:
        proxy_for("https://models.invalid/v1")
    assert ("secret" in str(raised.value), proxy_for("https://127.0.0.1/v1")) == (False, None)
