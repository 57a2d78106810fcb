package org.bulkhead.isolation.portal.server;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Joiner;
import com.google.common.net.UrlEscapers;
import com.google.common.primitives.Bytes;
import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.Encoder;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.access.Authenticator;
import org.bulkhead.isolation.portal.access.Guests;
import org.bulkhead.isolation.portal.access.SecondFactors;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.access.SingleSignOn;
import org.bulkhead.northbound.api.UntrimmedString;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.oidc.api.OidcClient;
import org.onlab.packet.IpAddress;

/** The ways of proving who one is. */
@RequiredArgsConstructor
public final class SignInRoutes {
    /** What the sign-in page offers this device. */
    @RequiredArgsConstructor
    static final class Options {
        final boolean deviceUser;
        final Optional<String> sso;
        final boolean vouchers;
        final boolean sponsors;
    }

    static final class Credentials {
        @JsonProperty(required = true)
        String name;

        @UntrimmedString
        @JsonProperty(required = true)
        String password;
    }

    static final class Confirmation {
        @UntrimmedString
        @JsonProperty(required = true)
        String password;

        String code;
    }

    static final class ProviderAnswer {
        @UntrimmedString
        @JsonProperty(required = true)
        String query;
    }

    /** The ways that end in a session, by route. */
    static final Set<String> WAYS =
            Set.of("sign-in", "sign-in-device", "sign-in-sso", "sign-in-voucher", "sign-in-guest");

    private final Authenticator authenticator;
    private final SingleSignOn sso;
    private final Guests guests;
    private final SecondFactors secondFactors;
    private final LongSupplier clock;

    Options options(IpAddress peer) {
        return new Options(
                authenticator
                        .deviceLogin(authenticator.deviceAt(peer), clock.getAsLong())
                        .isPresent(),
                sso.label(),
                guests.hasVouchers(),
                guests.hasSponsors());
    }

    /** Returns the new session's cookie. */
    String signIn(String way, ApiCall call, UserInput body) {
        String browser = UserAgents.describe(call.header("User-Agent").orElse(""));
        long now = clock.getAsLong();
        switch (way) {
            case "sign-in":
                Credentials typed = body.as(Credentials.class);
                return authenticator.signIn(call.peer(), typed.name, typed.password, browser, now);
            case "sign-in-sso":
                return sso.finish(call.peer(), body.as(ProviderAnswer.class).query, browser, now);
            case "sign-in-voucher":
                guests.redeem(
                        call.peer(),
                        body.withFields("code", "name").field("code").text(),
                        body.field("name"),
                        now);
                break;
            case "sign-in-guest":
                body.withFields("name", "sponsor", "reason");
                guests.ask(call.peer(), body.field("name"), body.field("sponsor"), body.field("reason"), now);
                break;
            default:
                body.withFields();
        }
        return authenticator.signInAsDeviceUser(call.peer(), browser, now);
    }

    Object beginSso(IpAddress peer, UserInput body, String portalUrl) {
        OidcClient.Demand demand = body.withFields("demand")
                .field("demand")
                .optional(input -> input.oneOf(OidcClient.Demand.class))
                .orElse(OidcClient.Demand.ANY_SESSION);
        return Map.of("next", sso.begin(peer, URI.create(portalUrl), demand, clock.getAsLong()));
    }

    Object signOut(SignedInUser caller, String portalUrl) {
        return sso.signOut(caller, URI.create(portalUrl), clock.getAsLong())
                .map(next -> Map.of("next", next))
                .orElse(Map.of());
    }

    void confirm(SignedInUser caller, UserInput body, long now) {
        Confirmation typed = body.as(Confirmation.class);
        authenticator.confirm(caller, typed.password, Optional.ofNullable(typed.code), now);
    }

    /** A new secret for an authenticator app, as text and as the rows of a QR code. */
    Object offerSecondFactor(SignedInUser caller) {
        String secret = secondFactors.offer(caller);
        String uri = "otpauth://totp/Network%20access:"
                + UrlEscapers.urlPathSegmentEscaper().escape(caller.user.name) + "?secret=" + secret;
        try {
            List<String> rows = Stream.of(Encoder.encode(uri, ErrorCorrectionLevel.M)
                            .getMatrix()
                            .getArray())
                    .map(row -> Joiner.on("").join(Bytes.asList(row)))
                    .collect(Collectors.toList());
            return Map.of("secret", secret, "qr", rows);
        } catch (WriterException e) {
            throw new IllegalStateException("a user's name is too long for a QR code", e);
        }
    }
}
