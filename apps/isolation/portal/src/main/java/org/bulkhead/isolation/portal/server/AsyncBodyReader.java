package org.bulkhead.isolation.portal.server;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.Consumer;
import javax.servlet.AsyncContext;
import javax.servlet.ReadListener;
import javax.servlet.ServletInputStream;

/** Collects a request's body as it arrives, so that a slow client holds no thread. */
final class AsyncBodyReader implements ReadListener {
    static final int MAX_BYTES = 8 << 10;

    private final PortalExchange exchange;
    private final Consumer<byte[]> then;
    private final AsyncContext context;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private boolean done;

    private AsyncBodyReader(PortalExchange exchange, Consumer<byte[]> then) {
        this.exchange = exchange;
        this.then = then;
        context = exchange.request.startAsync();
        context.setTimeout(0); // ClientLimits has the deadline
    }

    static void read(PortalExchange exchange, Consumer<byte[]> then) {
        AsyncBodyReader reader = new AsyncBodyReader(exchange, then);
        try {
            exchange.request.getInputStream().setReadListener(reader);
        } catch (IOException e) {
            reader.onError(e);
        }
    }

    @Override
    public void onDataAvailable() throws IOException {
        ServletInputStream input = exchange.request.getInputStream();
        byte[] chunk = new byte[2048];
        while (!done && input.isReady() && !input.isFinished()) {
            body.write(chunk, 0, Math.max(0, input.read(chunk)));
            if (body.size() > MAX_BYTES) {
                onAllDataRead(); // parsing refuses it
            }
        }
    }

    @Override
    public void onAllDataRead() {
        finish(() -> then.accept(body.toByteArray()));
    }

    @Override
    public void onError(Throwable failure) {
        finish(() -> exchange.refuse(400, "The request did not arrive whole."));
    }

    private void finish(Runnable answer) {
        if (!done) {
            done = true;
            exchange.attempt(answer);
            context.complete();
        }
    }
}
