package org.bulkhead.southbound.api;

import lombok.RequiredArgsConstructor;

/** What a connected switch says that it can do. What it was measured to do is in its {@link SwitchProfile}. */
@RequiredArgsConstructor
public final class SwitchCapabilities {
    public final boolean openFlow13;
    public final boolean meters;
}
