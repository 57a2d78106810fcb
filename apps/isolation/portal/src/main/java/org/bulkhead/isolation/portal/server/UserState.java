package org.bulkhead.isolation.portal.server;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.api.GuestInfo;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.oidc.api.OidcClient;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Everything that a user's pages show. pages/types.js describes the same document for the type checker. */
@RequiredArgsConstructor
final class UserState {
    @Timestamp
    final long now;

    final User user;
    final List<ServiceRow> services;
    final List<Device> devices;
    final List<Attempt> blocked;
    final List<AccessRequest> approvals;
    /** Those who wait for this user as their sponsor. */
    final List<GuestInfo> guests;

    final int guestSeconds;
    final String csrf;

    @RequiredArgsConstructor
    static final class User {
        final String name;
        final String displayName;
        final List<String> groups;
        final boolean local;
        final boolean approver;
        final boolean mustChangePassword;
        /** Who vouches for them on this device, unless a password does. */
        final List<LoginMethod> logins;

        final boolean hasPassword;
        final boolean hasSecondFactor;
        final Optional<GuestInfo> pass;
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @RequiredArgsConstructor
    static final class ServiceRow {
        final String name;
        final String description;
        final int maxSeconds;
        /** Empty if this user needs no approval. */
        final List<String> approvers;

        final boolean standing;
        final List<String> bundles;
        final boolean favourite;
        final OidcClient.Demand demand;
        /** The user's own, on this device. */
        GrantRow grant;
        /** An operator's or another user's, which keeps the service open if the user switches theirs off. */
        GrantRow otherGrant;
        /** The latest from this device. */
        AccessRequest request;
    }

    @RequiredArgsConstructor
    static final class GrantRow {
        final String id;
        final String service;
        final String expires;

        static GrantRow of(Grant grant) {
            return new GrantRow(grant.id, grant.service, Json.time(grant.expires));
        }
    }

    @RequiredArgsConstructor
    static final class Device {
        final String id;
        final boolean current;
        final Optional<String> browser;
        final Optional<String> signedIn;
        final MacAddress mac;
        final int connectionCount;
        final Collection<IpAddress> addresses;
        final List<GrantRow> grants;
        final List<ConnectionRow> connections;
    }

    @RequiredArgsConstructor
    static final class ConnectionRow {
        final String service;
        final String target;
        final OptionalInt sourcePort;

        @Timestamp
        final long started;
    }

    @RequiredArgsConstructor
    static final class Attempt {
        final String target;

        @Timestamp
        final long last;

        final List<String> services;
    }
}
