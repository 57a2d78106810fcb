package org.bulkhead.telemetry.export;

import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import lombok.RequiredArgsConstructor;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.serialization.StringSerializer;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.TelemetrySettings;

/** Sends each flow to a Kafka topic, as the JSON that REST gives, with its source address as the key. */
@RequiredArgsConstructor
public final class KafkaExport implements FlowExport {
    private static final int WAIT_MILLIS = 5_000;
    private static final int DELIVERY_MILLIS = 60_000;

    private final TelemetrySettings.KafkaTarget target;
    private final IntConsumer lost;
    /** Made when it is first needed, because it looks the servers' names up. */
    private Producer<String, String> producer;

    private volatile String failure;

    @Override
    public void onFlows(List<AttributedFlow> flows) {
        try {
            if (producer == null) {
                producer = connect();
            }
            // Each record would otherwise wait for brokers that are away.
            producer.partitionsFor(target.topic);
        } catch (KafkaException e) {
            fail(e, flows.size());
            return;
        }
        for (AttributedFlow flow : flows) {
            producer.send(
                    new ProducerRecord<>(
                            target.topic,
                            flow.source.toString(),
                            Json.tree(flow).toString()),
                    (sent, refusal) -> {
                        if (refusal == null) {
                            failure = null;
                        } else {
                            fail(refusal, 1);
                        }
                    });
        }
    }

    @Override
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ofMillis(WAIT_MILLIS));
        }
    }

    private void fail(Exception cause, int flows) {
        failure = "Kafka takes no flows: "
                + SafeText.printable(
                        String.valueOf(Throwables.getRootCause(cause).getMessage()));
        lost.accept(flows);
    }

    private Producer<String, String> connect() {
        Map<String, Object> config = new HashMap<>(Map.of(
                ProducerConfig.BOOTSTRAP_SERVERS_CONFIG,
                target.servers,
                ProducerConfig.CLIENT_ID_CONFIG,
                "bulkhead",
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                WAIT_MILLIS,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                DELIVERY_MILLIS,
                ProducerConfig.LINGER_MS_CONFIG,
                100,
                ProducerConfig.COMPRESSION_TYPE_CONFIG,
                "gzip",
                ProducerConfig.RECONNECT_BACKOFF_MAX_MS_CONFIG,
                WAIT_MILLIS,
                ProducerConfig.ENABLE_METRICS_PUSH_CONFIG,
                false,
                CommonClientConfigs.SECURITY_PROTOCOL_CONFIG,
                target.tls ? "SSL" : "PLAINTEXT"));
        if (target.caCertificate != null) {
            config.put(SslConfigs.SSL_TRUSTSTORE_TYPE_CONFIG, "PEM");
            config.put(SslConfigs.SSL_TRUSTSTORE_CERTIFICATES_CONFIG, target.caCertificate);
        }
        if (target.certificate != null) {
            config.put(SslConfigs.SSL_KEYSTORE_TYPE_CONFIG, "PEM");
            config.put(SslConfigs.SSL_KEYSTORE_CERTIFICATE_CHAIN_CONFIG, target.certificate);
            config.put(SslConfigs.SSL_KEYSTORE_KEY_CONFIG, target.privateKey);
        }
        // Kafka loads its classes through this. The thread is this export's own.
        Thread.currentThread().setContextClassLoader(KafkaProducer.class.getClassLoader());
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }
}
