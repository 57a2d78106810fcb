package org.bulkhead.ops.operator;

import com.google.common.base.Suppliers;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import lombok.Getter;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.OperatorService;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Recognises operators on every node. It opens its stores on first use, so that an ONOS account works without storage. */
@Component(
        immediate = true,
        service = {OperatorManager.class, OperatorService.class})
public final class OperatorManager implements OperatorService {
    private static final int STORAGE_VERSION = 1;

    @Reference
    ClusterRuntime cluster;

    @Reference
    AuditLog audit;

    private final Lifecycle running = new Lifecycle();

    @Getter
    private ApiTokens tokens;

    @Getter
    private ConsoleSso sso;

    @Activate
    void activate() {
        ScheduledExecutorService writer = running.thread("bulkhead-operators");
        tokens = new ApiTokens(store("bulkhead-common-tokens", writer), audit, System::currentTimeMillis);
        sso = new ConsoleSso(store("bulkhead-common-settings", writer), audit, System::currentTimeMillis);
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    @Override
    public Operator byToken(String token, String path, String address) {
        return tokens.operatorOf(token, path, address);
    }

    @Override
    public Operator bySession(String cookie, String address) {
        return sso.operatorOf(cookie, address);
    }

    @Override
    public Optional<String> provider() {
        return sso.label();
    }

    @Override
    public URI beginSignIn(String browserKey) {
        return sso.begin(browserKey);
    }

    @Override
    public String finishSignIn(String browserKey, String query, String address) {
        return sso.finish(browserKey, query, address);
    }

    @Override
    public Optional<URI> signOut(String cookie, String address) {
        return sso.signOut(cookie, address);
    }

    private Supplier<RecordStore> store(String name, ScheduledExecutorService writer) {
        return Suppliers.memoize(() -> new RecordStore(cluster.state().uncached(name), STORAGE_VERSION, writer))::get;
    }
}
