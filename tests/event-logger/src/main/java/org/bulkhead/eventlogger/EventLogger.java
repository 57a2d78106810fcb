package org.bulkhead.eventlogger;

import lombok.extern.slf4j.Slf4j;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.MitigationListener;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationListener;
import org.bulkhead.isolation.api.IsolationService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Writes isolation's and dosguard's events to ONOS's log. On a cluster it runs where isolation leads. */
@Component(immediate = true)
@Slf4j
public final class EventLogger {
    @Reference
    IsolationService isolation;

    @Reference
    DosguardService dosguard;

    private final IsolationListener onIsolation = event -> log.info("Event {} {}", event.type(), describe(event));
    private final MitigationListener onMitigation =
            event -> log.info("Event {} {}", event.type(), event.subject().port);

    @Activate
    void activate() {
        isolation.addListener(onIsolation);
        dosguard.addListener(onMitigation);
        log.info("Following events");
    }

    @Deactivate
    void deactivate() {
        dosguard.removeListener(onMitigation);
        isolation.removeListener(onIsolation);
    }

    private static Object describe(IsolationEvent event) {
        if (event.subject() instanceof Grant) {
            return event.grant().id;
        }
        return event.subject() instanceof Binding
                ? event.binding().station.macText()
                : event.connection().connection.target();
    }
}
