package org.bulkhead.isolation.api;

/**
 * Lets an app lead inspected services through firewalls, and single connections past them. The app only chooses.
 * Isolation places the rules, so that they end with the grant like any others.
 */
public interface SteeringService {
    /** Inspected services are closed until this is called. Only one app can be attached at a time. */
    SteeringHandle attach(FirewallSelector selector);
}
