package org.bulkhead.isolation.portal.tls;

import java.io.IOException;
import java.io.StringReader;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bulkhead.runtime.api.ApiException;

/** Certificates and keys as PEM text. */
public final class Pem {
    private Pem() {}

    public static String write(List<X509Certificate> certificates) {
        StringBuilder text = new StringBuilder();
        try {
            for (X509Certificate certificate : certificates) {
                text.append(block("CERTIFICATE", certificate.getEncoded()));
            }
        } catch (CertificateException e) {
            throw new IllegalStateException(e);
        }
        return text.toString();
    }

    static String write(PrivateKey key) {
        return block("PRIVATE KEY", key.getEncoded());
    }

    /** The first key, in PKCS #8 or in OpenSSL's older forms. */
    static PKCS8EncodedKeySpec key(String field, String text) {
        try (PEMParser parser = new PEMParser(new StringReader(text.replace("\ufeff", "")))) {
            for (Object item = parser.readObject(); item != null; item = parser.readObject()) {
                if (item instanceof PEMEncryptedKeyPair || item instanceof PKCS8EncryptedPrivateKeyInfo) {
                    throw ApiException.invalid(field, "it has a passphrase; remove that with `openssl pkey`");
                }
                Object key = item instanceof PEMKeyPair ? ((PEMKeyPair) item).getPrivateKeyInfo() : item;
                if (key instanceof PrivateKeyInfo) {
                    return new PKCS8EncodedKeySpec(((PrivateKeyInfo) key).getEncoded());
                }
            }
        } catch (IOException | IllegalStateException | IllegalArgumentException e) {
            throw ApiException.invalid(field, "the PEM text is damaged");
        }
        throw ApiException.invalid(field, "no PEM private key; one starts with -----BEGIN PRIVATE KEY-----");
    }

    private static String block(String type, byte[] der) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + type + "-----\n" + body + "\n-----END " + type + "-----\n";
    }
}
