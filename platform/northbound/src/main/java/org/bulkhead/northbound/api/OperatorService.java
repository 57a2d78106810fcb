package org.bulkhead.northbound.api;

import java.net.URI;
import java.util.Optional;

/** Recognises the operators who use no account of ONOS's. Every node has it. A refusal is an {@code ApiException}. */
public interface OperatorService {
    /** The path is that of the app which is asked, such as /onos/dosguard. */
    Operator byToken(String token, String path, String address);

    Operator bySession(String cookie, String address);

    /** What the console calls its OpenID provider, if it has one. */
    Optional<String> provider();

    /** Where to send a browser. The key is a secret of that browser's, which it must show again on its return. */
    URI beginSignIn(String browserKey);

    /** Takes the query that the browser came back with, and returns its session's cookie. */
    String finishSignIn(String browserKey, String query, String address);

    /** Where to send the browser so that the provider signs it out too. */
    Optional<URI> signOut(String cookie, String address);
}
