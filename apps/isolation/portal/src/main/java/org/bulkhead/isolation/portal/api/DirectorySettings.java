package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Locale;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UntrimmedString;

/** Where an LDAP server or Active Directory is, and how its users and groups are found. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class DirectorySettings {
    public Kind kind = Kind.LDAP;

    @Bounds(min = 1, max = 4)
    @ApiModelProperty(value = "ldaps://, or ldap:// for StartTLS; tried in order", required = true)
    public List<String> urls;

    @JsonProperty(required = true)
    public String bindDn;

    @UntrimmedString
    @JsonProperty(required = true)
    @ApiModelProperty("Never returned")
    public String bindPassword;

    @JsonProperty(required = true)
    public String userBase;

    public String userFilter;

    @Bounds(max = 4)
    public List<String> nameAttributes;

    @JsonProperty(required = true)
    public String groupBase;

    @ApiModelProperty("With {dn} or {name} for the user")
    public String groupFilter;

    @UntrimmedString
    @ApiModelProperty("PEM; without it, the JVM's authorities are trusted")
    public String caCertificate;

    /** The kind of server, which gives the defaults of the filters and the name attributes. */
    @RequiredArgsConstructor
    public enum Kind {
        LDAP("(objectClass=person)", List.of("uid"), "(|(member={dn})(uniqueMember={dn})(memberUid={name}))"),
        /** The matching rules leave out disabled accounts, and follow nested groups. */
        ACTIVE_DIRECTORY(
                "(&(objectClass=user)(objectCategory=person)(!(userAccountControl:1.2.840.113556.1.4.803:=2)))",
                List.of("sAMAccountName", "userPrincipalName"),
                "(member:1.2.840.113556.1.4.1941:={dn})");

        public final String userFilter;
        public final List<String> nameAttributes;
        public final String groupFilter;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The settings in force, with their defaults filled in and without the password. */
    @RequiredArgsConstructor
    public static final class DirectoryInfo {
        public final boolean configured;
        /** Null unless configured. */
        @JsonUnwrapped
        public final DirectorySettings settings;
    }
}
