package org.bulkhead.botdetect.web;

import org.bulkhead.northbound.api.RestApplication;

/** The routes under /onos/botdetect. */
public final class BotdetectApplication extends RestApplication {
    public BotdetectApplication() {
        super(BotdetectResource.class);
    }
}
