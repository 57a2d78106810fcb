package org.bulkhead.isolation.portal.api;

import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Actor;

/** The local accounts. A change returns once the access that no longer follows from it has ended. */
public interface AccountService {
    /** Sorted by name. */
    Stream<AccountInfo> list();

    AccountInfo get(String name);

    IssuedAccount create(AccountRequest request, Actor actor);

    AccountInfo update(String name, AccountRequest request, Actor actor);

    /** Makes the change, gives the account a one-time password, and signs its user out. */
    IssuedAccount resetPassword(String name, AccountRequest change, Actor actor);

    AccountInfo delete(String name, Actor actor);

    /** Adds and updates accounts, all or none. */
    AccountImport importCsv(
            InputStream file, AccountImport.Options options, Consumer<AccountImport.Progress> listener, Actor actor);

    /** Of an import that is running. */
    Optional<AccountImport.Progress> importProgress();

    /** Without passwords. */
    String exportCsv();
}
