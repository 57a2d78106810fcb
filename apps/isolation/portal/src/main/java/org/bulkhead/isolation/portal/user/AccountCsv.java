package org.bulkhead.isolation.portal.user;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.CsvTable;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Accounts to and from a spreadsheet. */
public final class AccountCsv {
    public static final int MAX_BYTES = 16 << 20;

    private enum Column {
        NAME("username", "user", "login", "account", "uid", "samaccountname", "name"),
        DISPLAY_NAME("displayname", "fullname", "name"),
        GROUPS("groups", "group"),
        PASSWORD("password"),
        DISABLED("disabled"),
        ENABLED("enabled", "active");

        final List<String> titles;

        Column(String... titles) {
            this.titles = List.of(titles);
        }
    }

    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?E\\+\\d+|#+|#(NAME\\?|VALUE!|DIV/0!)");
    private static final Splitter GROUPS =
            Splitter.on(CharMatcher.anyOf(",;|\r\n")).trimResults().omitEmptyStrings();
    private static final Set<String> YES = Set.of("true", "yes", "y", "1", "x", "wahr", "vrai", "verdadero");
    private static final Set<String> NO = Set.of("false", "no", "n", "0", "falsch", "faux", "falso");

    public final List<AccountEdit> edits = new ArrayList<>();
    public final List<String> ignoredColumns = new ArrayList<>();

    private final Map<Column, Integer> columns = new EnumMap<>(Column.class);
    private final List<String> header;

    private AccountCsv(CsvTable sheet) {

        header = sheet.header;
        findColumns();
        Map<String, Long> seen = new HashMap<>();
        sheet.rows.forEach((number, cells) -> {
            AccountEdit edit = new Row(number, cells).edit();
            Long earlier = seen.put(edit.name, number);
            if (earlier != null) {
                throw ApiException.invalid("row " + number, edit.name + " is also in row " + earlier);
            }
            edits.add(edit);
        });
    }

    public static AccountCsv read(byte[] bytes, Charset charset) {
        return new AccountCsv(CsvTable.read(bytes, charset, AccountCsv::isHeader)
                .orElseThrow(() -> ApiException.invalid(
                        "file",
                        "no header row; it needs the column username and at least one of "
                                + "password, display name, groups and disabled")));
    }

    public static String write(Stream<Account> accounts) {
        return CsvTable.write(
                List.of("username", "display name", "groups", "disabled"),
                accounts.map(account -> List.of(
                        account.name, account.displayName, String.join(";", account.groups), "" + account.disabled)));
    }

    private static boolean isHeader(List<String> cells) {
        List<String> known = cells.stream()
                .map(CsvTable::key)
                .filter(key -> Arrays.stream(Column.values()).anyMatch(column -> column.titles.contains(key)))
                .collect(Collectors.toList());
        return known.size() > 1 && known.stream().anyMatch(Column.NAME.titles::contains);
    }

    private void findColumns() {
        // Beside a column of logins, "name" is what the person is called.
        boolean hasLogins = header.stream()
                .map(CsvTable::key)
                .anyMatch(key -> !key.equals("name") && Column.NAME.titles.contains(key));
        for (int i = 0; i < header.size(); i++) {
            String key = CsvTable.key(header.get(i));
            Optional<Column> column = key.equals("name") && hasLogins
                    ? Optional.of(Column.DISPLAY_NAME)
                    : Arrays.stream(Column.values())
                            .filter(each -> each.titles.contains(key))
                            .findFirst();
            if (column.isPresent() && columns.putIfAbsent(column.get(), i) != null) {
                throw ApiException.invalid(
                        "header",
                        SafeText.quoted(header.get(i)) + " means the same as "
                                + SafeText.quoted(header.get(columns.get(column.get()))) + "; remove one");
            } else if (column.isEmpty() && !key.isEmpty()) {
                ignoredColumns.add(header.get(i));
            }
        }
        if (columns.containsKey(Column.DISABLED) && columns.containsKey(Column.ENABLED)) {
            throw ApiException.invalid("header", "it has a column for enabled and one for disabled; remove one");
        }
    }

    @RequiredArgsConstructor
    private final class Row {
        private final long number;
        private final List<String> cells;

        AccountEdit edit() {
            if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw ApiException.invalid(
                        "row " + number, "more cells than the header has; quote a cell that holds the delimiter");
            }
            if (cells.size() == 1) {
                throw ApiException.invalid("row " + number, "one cell only, so it is not an account; remove the row");
            }
            Optional<String> password = cell(Column.PASSWORD).filter(text -> !text.isEmpty());
            if (password.filter(ROUNDED.asMatchPredicate()).isPresent()) {
                throw ApiException.invalid(
                        place(Column.PASSWORD),
                        "the spreadsheet took it for a number or a formula; format the column as text");
            }
            return new AccountEdit(
                    PortalUser.localName(input(Column.NAME, cell(Column.NAME).orElse(""))),
                    cell(Column.DISPLAY_NAME).map(text -> AccountEdit.label(input(Column.DISPLAY_NAME, text))),
                    cell(Column.GROUPS).map(this::groups),
                    flag(Column.DISABLED).or(() -> flag(Column.ENABLED).map(enabled -> !enabled)),
                    password,
                    place(Column.PASSWORD));
        }

        private List<String> groups(String cell) {
            return AccountEdit.groups(place(Column.GROUPS), GROUPS.splitToList(CsvTable.unescape(cell)));
        }

        /** An empty cell changes nothing: it must not enable an account that somebody disabled. */
        private Optional<Boolean> flag(Column column) {
            return cell(column).filter(text -> !text.isEmpty()).map(text -> {
                String word = text.toLowerCase(Locale.ROOT);
                if (!YES.contains(word) && !NO.contains(word)) {
                    throw input(column, text).isNot("yes or no");
                }
                return YES.contains(word);
            });
        }

        private Optional<String> cell(Column column) {
            return Optional.ofNullable(columns.get(column)).map(index -> index < cells.size() ? cells.get(index) : "");
        }

        private UserInput input(Column column, String text) {
            return UserInput.named(place(column), CsvTable.unescape(text));
        }

        private String place(Column column) {
            return "row " + number + ", " + column.titles.get(0);
        }
    }
}
