package org.bulkhead.sizing.api;

import lombok.RequiredArgsConstructor;

/** A model's errors on the runs that it had not seen. */
@RequiredArgsConstructor
public final class ModelScore {
    public final String name;
    public final double rmse;
    /** Nine in ten were within this. */
    public final double margin;
}
