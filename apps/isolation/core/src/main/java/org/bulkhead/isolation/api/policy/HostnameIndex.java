package org.bulkhead.isolation.api.policy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.net.IDN;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.bulkhead.northbound.api.UserInput;

/** A policy's services by DNS name. */
final class HostnameIndex {
    private static final String WILDCARD = "*.";
    private static final int MAX_LENGTH = 253;

    private final ListMultimap<String, NetworkService> byName = ArrayListMultimap.create();

    HostnameIndex(List<NetworkService> services) {
        services.forEach(service -> service.hostnames.forEach(name -> byName.put(name, service)));
    }

    /** In lower-case ASCII, without a final dot. */
    static String canonical(UserInput input) {
        String wildcard = input.text().startsWith(WILDCARD) ? WILDCARD : "";
        String name;
        try {
            name = IDN.toASCII(input.text().substring(wildcard.length()))
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("\\.$", "");
        } catch (IllegalArgumentException e) {
            name = "";
        }
        if (name.length() > MAX_LENGTH || !name.matches("([a-z0-9_-]++\\.)*+[a-z][a-z0-9-]*+")) {
            throw input.isNot("a DNS name such as app.example.com or *.example.com");
        }
        return wildcard + name;
    }

    boolean isEmpty() {
        return byName.isEmpty();
    }

    /** Takes a canonical name. */
    List<NetworkService> servicesNamed(String name) {
        List<NetworkService> found = new ArrayList<>(byName.get(name));
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            found.addAll(byName.get(WILDCARD + name.substring(dot + 1)));
        }
        return found;
    }
}
