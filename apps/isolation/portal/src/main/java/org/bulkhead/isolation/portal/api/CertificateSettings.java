package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.UntrimmedString;

/** A certificate chain and its key, as PEM text. */
public final class CertificateSettings {
    @UntrimmedString
    @JsonProperty(required = true)
    @ApiModelProperty("The chain, with the portal's own certificate first")
    public String certificate;

    @UntrimmedString
    @JsonProperty(required = true)
    @ApiModelProperty("RSA or EC; never returned")
    public String key;

    public static CertificateSettings of(String certificate, String key) {
        CertificateSettings settings = new CertificateSettings();
        settings.certificate = certificate;
        settings.key = key;
        return settings;
    }

    /** The certificate that the portal presents. Only the last field is set until it has one. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @RequiredArgsConstructor
    public static final class CertificateInfo {
        public final String subject;
        public final String issuer;
        public final String expires;
        public final List<String> names;
        public final String certificate;
        public final boolean generated;
    }
}
