package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Optional;
import lombok.EqualsAndHashCode;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.Certificates;
import org.bulkhead.northbound.api.UntrimmedString;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Where flows come from besides the sensors, how long they are kept, and where they are sent. */
public final class TelemetrySettings implements Validated {
    private static final int MAX_PORT = 65_535;

    @Bounds(max = 16)
    public List<CollectorSettings> collectors = List.of();

    @Bounds(min = 1, max = 24 * 3_660)
    public int historyHours = 24 * 30;

    @Bounds(min = 8, max = 1 << 20)
    public int historyMegabytes = 2_048;

    @Bounds(max = 4)
    public List<IpfixTarget> ipfix = List.of();

    public KafkaTarget kafka;

    /** A UDP port that takes IPFIX, NetFlow v9 and sFlow alike. */
    @EqualsAndHashCode
    public static final class CollectorSettings {
        @JsonProperty(required = true)
        @Bounds(min = 1, max = MAX_PORT)
        public int port;

        @JsonProperty(required = true)
        @Bounds(min = 1, max = 1_000)
        @ApiModelProperty("The exporters' addresses or prefixes")
        public List<IpPrefix> from;

        @Bounds(min = 1, max = 1 << 24)
        @ApiModelProperty("For IPFIX and NetFlow exporters that sample and do not say so")
        public int samplingRate = 1;
    }

    @EqualsAndHashCode
    public static final class IpfixTarget {
        @JsonProperty(required = true)
        public IpAddress address;

        @Bounds(min = 1, max = MAX_PORT)
        public int port = 4739;
    }

    @EqualsAndHashCode
    public static final class KafkaTarget implements Validated {
        @JsonProperty(required = true)
        @Bounds(min = 1, max = 16)
        @ApiModelProperty("Each as HOST:PORT")
        public List<String> servers;

        public String topic = "bulkhead-flows";

        public boolean tls = true;

        @UntrimmedString
        @ApiModelProperty("The brokers' authorities, in PEM. By default, the JVM's.")
        public String caCertificate;

        @UntrimmedString
        @ApiModelProperty("Bulkhead's own chain, in PEM, if the brokers ask for one")
        public String certificate;

        @UntrimmedString
        @ApiModelProperty("Its key, in PEM as PKCS 8. Never returned.")
        public String privateKey;

        @Override
        public void validate(UserInput sent) {
            sent.field("servers").list(Integer.MAX_VALUE, server -> {
                if (!server.text().matches("([\\w.-]+|\\[[\\p{XDigit}:.]+]):[0-9]{1,5}")) {
                    throw server.isNot("a host and a port, such as kafka.example:9093");
                }
                return server;
            });
            if (!topic.matches("[A-Za-z0-9._-]{1,249}")) {
                throw sent.field("topic").isNot("a name of letters, digits, dots, dashes and underscores");
            }
            if ((certificate == null) != (privateKey == null)) {
                throw sent.field("privateKey").invalid("it and the certificate go together");
            }
            if (!tls && (caCertificate != null || certificate != null)) {
                throw sent.field("tls").invalid("certificates need it");
            }
            Optional.ofNullable(caCertificate).ifPresent(text -> Certificates.read("caCertificate", text));
            Optional.ofNullable(certificate).ifPresent(text -> Certificates.read("certificate", text));
        }
    }

    @Override
    public void validate(UserInput sent) {
        if (collectors.stream().map(each -> each.port).distinct().count() < collectors.size()) {
            throw sent.field("collectors").invalid("two have the same port");
        }
    }

    public TelemetrySettings withoutSecrets() {
        TelemetrySettings shown = Json.decode(Json.encode(this), TelemetrySettings.class);
        if (shown.kafka != null) {
            shown.kafka.privateKey = null;
        }
        return shown;
    }
}
