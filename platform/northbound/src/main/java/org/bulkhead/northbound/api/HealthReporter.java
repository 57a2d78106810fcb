package org.bulkhead.northbound.api;

/** An app's side of the metrics and of the doctor, which find it as an OSGi service while the app is running. */
public interface HealthReporter {
    /** The app's word in the names of its metrics, which begin with {@code bulkhead_<app>_}. */
    String app();

    /** Called for each scrape and each diagnosis, on the caller's thread. */
    void report(HealthReport report);
}
