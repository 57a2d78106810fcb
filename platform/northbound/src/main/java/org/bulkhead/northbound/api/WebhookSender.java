package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.util.Tools;

/** Posts JSON messages to a URL, in order. Nobody waits for that, and a failure loses only the message. */
@Slf4j
public final class WebhookSender implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final int ATTEMPTS = 3;
    private static final int BACKLOG = 1_000;

    private final URI url;
    private final String secret;
    private final ThreadPoolExecutor thread;
    private volatile String failure;

    /** Reads {@code {"url", "secret"}}. With a secret, each message carries the HMAC-SHA256 of its body. */
    public WebhookSender(JsonNode target) {
        UserInput input = UserInput.of(target).withFields("url", "secret");
        url = url(input.field("url"));
        // Checked as any text is, but kept with its white space, which is part of a key.
        secret = input.field("secret").optional(UserInput::text).isPresent()
                ? target.get("secret").asText()
                : "";
        thread = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(BACKLOG),
                Tools.namedThreads("bulkhead-webhook"),
                (message, full) -> fail("too many messages are waiting"));
    }

    public void send(Object message) {
        byte[] body = Json.tree(message).toString().getBytes(StandardCharsets.UTF_8);
        thread.execute(() -> deliver(body));
    }

    /** Why the latest message was lost, if it was. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** With the URL's host alone, since a chat service's secret is in the path. */
    public ObjectNode toJson() {
        return Json.object().put("host", url.getAuthority()).put("signed", !secret.isEmpty());
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void deliver(byte[] body) {
        try {
            for (int attempt = 1; !post(body, attempt == ATTEMPTS) && attempt < ATTEMPTS; attempt++) {
                TimeUnit.SECONDS.sleep(attempt);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean post(byte[] body, boolean lastAttempt) {
        try {
            HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
            try {
                exchange(connection, body);
            } finally {
                connection.disconnect();
            }
            failure = null;
            return true;
        } catch (IOException e) {
            if (lastAttempt) {
                fail(e.toString().replace(url.toString(), url.getAuthority()));
            }
            return false;
        }
    }

    private void exchange(HttpURLConnection connection, byte[] body) throws IOException {
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setInstanceFollowRedirects(false);
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/json");
        if (!secret.isEmpty()) {
            byte[] key = secret.getBytes(StandardCharsets.UTF_8);
            connection.setRequestProperty(
                    "X-Bulkhead-Signature", "sha256=" + Hashing.hmacSha256(key).hashBytes(body));
        }
        try (OutputStream out = connection.getOutputStream()) {
            out.write(body);
        }
        if (connection.getResponseCode() / 100 != 2) {
            throw new IOException("it answered " + connection.getResponseCode());
        }
    }

    /** Logs a cause once, not for each message that it costs. */
    private void fail(String cause) {
        String printable = SafeText.printable(cause);
        if (!printable.equals(failure)) {
            log.warn("The webhook at {} missed a message: {}", url.getAuthority(), printable);
        }
        failure = printable;
    }

    private static URI url(UserInput input) {
        ApiException refusal = input.invalid("expected an http or https URL without a login in it");
        try {
            URI url = new URI(input.text());
            boolean isHttp = String.valueOf(url.getScheme()).matches("https?");
            if (!isHttp || url.getHost() == null || url.getUserInfo() != null || url.getPort() > 65_535) {
                throw refusal;
            }
            return url;
        } catch (URISyntaxException e) {
            throw refusal;
        }
    }
}
