package org.bulkhead.isolation.portal.ldap;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.unboundid.ldap.sdk.FailoverServerSet;
import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPConnectionOptions;
import com.unboundid.ldap.sdk.LDAPConnectionPool;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPURL;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchRequest;
import com.unboundid.ldap.sdk.SearchResultEntry;
import com.unboundid.ldap.sdk.SearchScope;
import com.unboundid.ldap.sdk.ServerSet;
import com.unboundid.ldap.sdk.SimpleBindRequest;
import com.unboundid.ldap.sdk.SingleServerSet;
import com.unboundid.ldap.sdk.StartTLSPostConnectProcessor;
import com.unboundid.util.ssl.HostNameSSLSocketVerifier;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.SocketFactory;
import javax.net.ssl.SSLSocketFactory;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.isolation.portal.user.UserDirectory;
import org.bulkhead.northbound.api.Certificates;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Users of an LDAP server or Active Directory. Nothing is sent before TLS is up and the server is verified. */
@Slf4j
public final class LdapDirectory implements UserDirectory, AutoCloseable {
    private static final int TIMEOUT_MILLIS = 4_000;
    private static final int CONNECTIONS = 4;

    public final LdapSettings settings;

    private final ServerSet servers;
    private final LDAPConnectionPool searches;
    private final LdapGroups groups;
    private volatile Optional<String> failure = Optional.empty();

    /** Does not connect yet. */
    public LdapDirectory(LdapSettings settings) {
        this.settings = settings;
        try {
            SSLSocketFactory tls = Certificates.trusting(settings.authorities);
            servers = new FailoverServerSet(
                    settings.urls.stream().map(url -> server(url, tls)).collect(Collectors.toList()));
            searches = new LDAPConnectionPool(
                    servers, new SimpleBindRequest(settings.bindDn, settings.bindPassword), 0, CONNECTIONS);
            searches.setRetryFailedOperationsDueToInvalidConnections(true);
            groups = new LdapGroups(searches, settings);
        } catch (LDAPException e) {
            throw new IllegalStateException("cannot set up LDAP over TLS", e);
        }
    }

    /** Refuses settings that do not work, with the cause. */
    public void verify() {
        try {
            for (Map.Entry<String, String> base : Map.of("userBase", settings.userBase, "groupBase", settings.groupBase)
                    .entrySet()) {
                if (searches.getEntry(base.getValue(), "1.1") == null) {
                    throw ApiException.invalid(
                            base.getKey(), "the directory shows no entry " + SafeText.quoted(base.getValue()));
                }
            }
        } catch (LDAPException e) {
            throw e.getResultCode() == ResultCode.INVALID_CREDENTIALS
                    ? ApiException.invalid(
                            "bindPassword", "the directory refuses it for " + SafeText.quoted(settings.bindDn))
                    : ApiException.invalid("urls", describe(e));
        }
    }

    /** Why the last question got no answer. */
    public Optional<String> failure() {
        return failure;
    }

    @Override
    public Optional<PortalUser> authenticate(String name, String password) {
        // With an empty password a bind is anonymous, and succeeds.
        return password.isEmpty() ? Optional.empty() : lookUp(name, Optional.of(password));
    }

    @Override
    public Optional<PortalUser> find(String name) {
        return lookUp(name, Optional.empty());
    }

    @Override
    public boolean hasMembers(String group, Optional<String> besides) {
        try {
            return groups.hasMembers(group) && !(besides.isPresent() && groups.listsOnly(group, besides.get()));
        } catch (LDAPException e) {
            throw ApiException.unavailable("The user directory is not answering: " + describe(e));
        }
    }

    @Override
    public void close() {
        searches.close();
    }

    private Optional<PortalUser> lookUp(String name, Optional<String> password) {
        try {
            SearchRequest request = new SearchRequest(settings.userBase, SearchScope.SUB, settings.userNamed(name));
            request.setAttributes(ImmutableList.<String>builder()
                    .add(settings.nameAttributes.get(0), "displayName", "cn")
                    .addAll(DomainAccount.ATTRIBUTES)
                    .build());
            List<SearchResultEntry> entries = searches.search(request).getSearchEntries();
            boolean accepted = entries.size() == 1
                    && !new DomainAccount(entries.get(0)).hasExpired(Instant.now())
                    && (password.isEmpty() || accepts(entries.get(0).getDN(), password.get()));
            Optional<PortalUser> user = accepted ? user(entries.get(0)) : Optional.empty();
            failure = Optional.empty();
            return user;
        } catch (LDAPException e) {
            if (failure.isEmpty()) {
                log.warn("The portal's directory does not answer: {}", describe(e));
            }
            failure = Optional.of(describe(e));
            throw ApiException.unavailable("The user directory is not answering. Try again in a moment.");
        }
    }

    private boolean accepts(String dn, String password) throws LDAPException {
        try (LDAPConnection connection = servers.getConnection()) {
            connection.bind(dn, password);
            return true;
        } catch (LDAPException e) {
            if (!e.getResultCode().isClientSideResultCode() && e.getResultCode().isConnectionUsable()) {
                return false;
            }
            throw e;
        }
    }

    private Optional<PortalUser> user(SearchResultEntry entry) throws LDAPException {
        // An entry with several names is one person, who must not approve their own request under another.
        String[] names = entry.getAttributeValues(settings.nameAttributes.get(0));
        Optional<String> name = Stream.ofNullable(names).flatMap(Arrays::stream).min(String.CASE_INSENSITIVE_ORDER);
        if (name.flatMap(PortalUser::canonical).isEmpty()) {
            return Optional.empty();
        }
        List<String> own = groups.of(entry, name.get());
        String displayName = entry.getAttributeValue(entry.hasAttribute("displayName") ? "displayName" : "cn");
        return name.flatMap(PortalUser::canonical)
                .map(canonical -> new PortalUser(canonical, Strings.nullToEmpty(displayName), own));
    }

    private static ServerSet server(LDAPURL url, SSLSocketFactory tls) {
        LDAPConnectionOptions options = new LDAPConnectionOptions();
        options.setConnectTimeoutMillis(TIMEOUT_MILLIS);
        options.setResponseTimeoutMillis(TIMEOUT_MILLIS);
        options.setSSLSocketVerifier(new HostNameSSLSocketVerifier(true));
        return url.getScheme().equals("ldaps")
                ? new SingleServerSet(url.getHost(), url.getPort(), tls, options)
                : new SingleServerSet(
                        url.getHost(),
                        url.getPort(),
                        SocketFactory.getDefault(),
                        options,
                        null,
                        new StartTLSPostConnectProcessor(tls));
    }

    private static String describe(LDAPException e) {
        String cause = Strings.nullToEmpty(Throwables.getRootCause(e).getMessage());
        return e.getResultCode().getName() + ": " + SafeText.printable(Ascii.truncate(cause, 300, "..."));
    }
}
