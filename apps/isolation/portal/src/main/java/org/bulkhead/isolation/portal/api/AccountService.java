package org.bulkhead.isolation.portal.api;

import java.io.InputStream;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Actor;

/** The local accounts. A change returns once the access that no longer follows from it has ended. */
public interface AccountService {
    /** Sorted by name. */
    Stream<AccountInfo> list();

    AccountInfo get(String name);

    AccountInfo create(AccountRequest request, Actor actor);

    AccountInfo update(String name, AccountRequest request, Actor actor);

    AccountInfo delete(String name, Actor actor);

    /** Adds and updates accounts, all or none. */
    AccountImport importCsv(InputStream file, AccountImport.Options options, Actor actor);

    /** Without passwords. */
    String exportCsv();
}
