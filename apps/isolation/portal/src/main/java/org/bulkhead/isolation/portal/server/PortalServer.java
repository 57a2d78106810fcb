package org.bulkhead.isolation.portal.server;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.portal.admin.PortalServerControl;
import org.bulkhead.isolation.portal.tls.ServerCertificate;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A Jetty server of the portal's own, so that nothing of ONOS's can be reached through its ports. */
@Slf4j
public final class PortalServer implements PortalServerControl, AutoCloseable {
    static final String HTTPS = "https";
    private static final String HTTP = "http";
    private static final int THREADS = 48;
    private static final int MAX_HEADER_BYTES = 8 << 10;

    private final PortalBackend backend;
    private final LongSupplier clock;
    private final ClientLimits limits;
    private final Map<String, String> failures = new TreeMap<>();
    private final Map<String, Integer> ports = new TreeMap<>();
    private ServerCertificate certificate;
    private SslContextFactory.Server tls;
    private Server server;
    private List<Object> servedAt = List.of();

    public PortalServer(PortalBackend backend, LongSupplier clock) {
        this.backend = backend;
        this.clock = clock;
        this.limits = new ClientLimits(clock);
    }

    /** Listens here and nowhere else. Call it again to retry a port that could not be bound. Port 0 is none. */
    public synchronized void serve(String address, int httpsPort, int httpPort) {
        List<Object> requested = List.of(address, httpsPort, httpPort);
        if (!requested.equals(servedAt)) {
            close();
            start(httpsPort);
            servedAt = requested;
        }
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEADER_BYTES);
        listen(
                HTTPS,
                address,
                httpsPort,
                () -> List.of(new SslConnectionFactory(tls, "http/1.1"), new HttpConnectionFactory(http)));
        listen(HTTP, address, httpPort, () -> List.of(new HttpConnectionFactory(http)));
    }

    public void closeSlowClients(int requestSeconds) {
        limits.closeSlowerThan(requestSeconds * 1000L);
    }

    @Override
    public synchronized void present(ServerCertificate next) {
        if (next != certificate && tls != null) {
            run("load its certificate", () -> tls.reload(factory -> factory.setSslContext(next.sslContext())));
        }
        certificate = next;
    }

    @Override
    public synchronized Map<String, Integer> ports() {
        return new TreeMap<>(ports);
    }

    @Override
    public synchronized List<String> failures() {
        return List.copyOf(failures.values());
    }

    @Override
    public synchronized void close() {
        if (server != null) {
            run("stop", server::stop);
        }
        server = null;
        tls = null;
        servedAt = List.of();
        ports.clear();
        failures.clear();
    }

    synchronized Optional<ServerCertificate> certificate() {
        return Optional.ofNullable(certificate);
    }

    private void start(int httpsPort) {
        tls = new SslContextFactory.Server();
        tls.setSslContext(certificate.sslContext());
        tls.setIncludeProtocols("TLSv1.3", "TLSv1.2");
        tls.setRenegotiationAllowed(false);
        QueuedThreadPool threads = new QueuedThreadPool(THREADS, 4);
        threads.setName("bulkhead-portal");
        threads.setStopTimeout(2_000);
        server = new Server(threads);
        server.addBean(tls);
        server.setHandler(new PortalRouter(backend, clock, httpsPort));
        server.setErrorHandler(new JsonErrorHandler());
        run("start", server::start);
    }

    private void listen(String scheme, String address, int port, Supplier<List<ConnectionFactory>> protocols) {
        if (port == 0 || ports.containsKey(scheme)) {
            return;
        }
        ServerConnector connector =
                new ServerConnector(server, 1, 1, protocols.get().toArray(new ConnectionFactory[0]));
        connector.setName(scheme);
        connector.setHost(address);
        connector.setPort(port);
        connector.setAcceptQueueSize(512);
        connector.addBean(limits);
        try {
            connector.open();
        } catch (IOException | IllegalArgumentException e) {
            String failure =
                    "the portal cannot listen on " + address + " port " + port + " (" + Throwables.getRootCause(e)
                            + "); free the port, let ONOS bind it, or set the property " + scheme + "Port";
            if (!failure.equals(failures.put(scheme, failure))) {
                log.error("Isolation is running, but {}", failure);
            }
            return;
        }
        server.addConnector(connector);
        run("listen", connector::start);
        server.manage(connector);
        failures.remove(scheme);
        ports.put(scheme, port);
    }

    private interface Step {
        void run() throws Exception;
    }

    private static void run(String what, Step step) {
        try {
            step.run();
        } catch (Exception e) {
            throw new IllegalStateException("the portal's server failed to " + what, e);
        }
    }
}
