package org.bulkhead.onoscompat.web;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.Workaround;
import org.bulkhead.runtime.api.Lifecycle;
import org.ops4j.pax.web.service.spi.WebEvent;
import org.ops4j.pax.web.service.spi.WebListener;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/**
 * Deploys a web app again that has lost a race in Jetty.
 *
 * <p>When ONOS starts, several web apps are deployed at once, and the first of them each give the shared login service an identity service. The one whose is replaced fails, and its routes are missing until the next restart. That can be ONOS's own REST API. A second deployment finds the identity service in place.
 */
@Component(immediate = true, service = WebListener.class)
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_web_repair.py::test_a_web_app_that_lost_jettys_race_is_deployed_again")
@Slf4j
public final class WebAppRedeployer implements WebListener {
    private static final String SYMPTOM = "LoginService has different IdentityService";

    private final Lifecycle running = new Lifecycle();
    private final Set<Long> redeployed = ConcurrentHashMap.newKeySet();
    private Executor worker;

    @Activate
    void activate() {
        worker = running.thread("bulkhead-web-repair");
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    /** A new listener also gets each web app's last event. */
    @Override
    public void webEvent(WebEvent event) {
        if (event.getType() == WebEvent.FAILED
                && String.valueOf(event.getCause()).contains(SYMPTOM)
                && redeployed.add(event.getBundleId())) {
            log.warn("Deploying {} again, after a race in Jetty", event.getContextPath());
            worker.execute(() -> restart(event.getBundle()));
        }
    }

    /** Pax Web's own stop and start leave a failed web app as it is. */
    private static void restart(Bundle bundle) {
        try {
            bundle.stop(Bundle.STOP_TRANSIENT);
            bundle.start(Bundle.START_TRANSIENT);
        } catch (BundleException e) {
            log.error("{} has no routes until ONOS is restarted", bundle.getSymbolicName(), e);
        }
    }
}
