package org.bulkhead.isolation.onos;

import org.bulkhead.isolation.api.PortAccess;
import org.bulkhead.isolation.api.PortAccessListener;
import org.bulkhead.isolation.api.Station;

/** Attaches an authenticator to the engine, until it is closed. */
final class EnginePortAccess implements PortAccess {
    private final EngineLoop loop;
    private final PortAccessListener listener;

    EnginePortAccess(EngineLoop loop, PortAccessListener listener) {
        this.loop = loop;
        this.listener = listener;
        loop.post((engine, now) -> engine.attach(listener));
    }

    @Override
    public void send(Station to, byte[] eapol) {
        loop.post((engine, now) -> engine.sendEapol(to, eapol));
    }

    @Override
    public void close() {
        loop.post((engine, now) -> engine.detach(listener));
    }
}
