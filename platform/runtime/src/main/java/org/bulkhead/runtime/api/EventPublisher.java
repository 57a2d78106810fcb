package org.bulkhead.runtime.api;

import java.util.function.Supplier;
import org.onosproject.event.Event;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.event.EventListener;
import org.onosproject.event.ListenerRegistry;

/** An app's listeners. ONOS's event dispatcher calls them in order on its own thread, so they cannot delay the app. */
public final class EventPublisher<E extends Event<?, ?>, L extends EventListener<E>> extends ListenerRegistry<E, L>
        implements AutoCloseable {
    private final EventDeliveryService dispatcher;
    private final Class<E> type;

    public EventPublisher(EventDeliveryService dispatcher, Class<E> type) {
        this.dispatcher = dispatcher;
        this.type = type;
        dispatcher.addSink(type, this);
    }

    /** Makes the event only if someone listens. Never waits. */
    public void publish(Supplier<E> event) {
        if (!listeners.isEmpty()) {
            dispatcher.post(event.get());
        }
    }

    @Override
    public void close() {
        dispatcher.removeSink(type);
    }
}
