package org.bulkhead.sizing.api;

import java.util.List;
import lombok.RequiredArgsConstructor;

/** sizing's counts and warnings. */
@RequiredArgsConstructor
public final class SizingStatus {
    public final int profiles;
    public final int chains;
    public final int instances;
    public final List<String> warnings;
}
