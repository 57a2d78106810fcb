package org.bulkhead.northbound.api;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.bulkhead.runtime.api.ApiException;

/** The certificates that an operator gives as PEM text. */
public final class Certificates {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----");

    private Certificates() {}

    /** Skips whatever else is in the text, such as a key or the comments that OpenSSL writes. */
    public static List<X509Certificate> read(String field, String text) {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
                InputStream der =
                        new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)));
                certificates.add((X509Certificate)
                        CertificateFactory.getInstance("X.509").generateCertificate(der));
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw ApiException.invalid(field, "certificate " + (certificates.size() + 1) + " is damaged");
        }
        if (certificates.isEmpty()) {
            throw ApiException.invalid(field, "no PEM certificate; one starts with -----BEGIN CERTIFICATE-----");
        }
        return certificates;
    }

    /** Connects only to servers that these authorities vouch for or, if there are none, the JVM's. */
    public static SSLSocketFactory trusting(List<X509Certificate> authorities) {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (X509Certificate authority : authorities) {
                store.setCertificateEntry("authority" + store.size(), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(authorities.isEmpty() ? null : store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("cannot set up TLS", e);
        }
    }
}
