package org.bulkhead.isolation.portal.user;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.ApiException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccountCsvTest {
    private static final String CLEAN =
            "username,display name,groups,password\nbüro,Front desk,staff|guests,0012345678\n";
    private static final String MEANING = "büro/Front desk/[staff, guests]/0012345678";

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\ufeffUser Name;Full Name;Groups;Password;Room\r\nBÜRO;Front desk;staff, guests;0012345678;12\r\n",
                "sep=;\nusername;name;groups;password\nbüro;Front\u00a0desk;\"staff;guests\";0012345678",
                "password\tgroup\tname\tdisplayName\r0012345678\t\"staff\nguests\"\tbu\u0308ro\tFront desk\0\r",
                "New accounts,,,,\n,,,,\n,Login , Name,Groups,Password\n\n, büro , \"Front\ndesk\" ,staff;guests;,0012345678,\n,,,,\n"
            })
    void dialectsMeanTheSame(String text) {
        assertThat(read(text.getBytes(UTF_8), UTF_8)).containsExactly(MEANING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "windows-1252"})
    void anotherEncodingIsRefusedUnlessItIsNamed(String name) {
        Charset charset = Charset.forName(name);

        assertThatThrownBy(() -> read(CLEAN.getBytes(charset), UTF_8))
                .hasMessageStartingWith("file: not UTF-8 text; save it as CSV UTF-8");
        assertThat(read(CLEAN.getBytes(charset), charset)).containsExactly(MEANING);
    }

    @Test
    void anotherCharsetCanBeNamed() {
        Charset cyrillic = Charset.forName("windows-1251");
        assertThat(read(CLEAN.replace("büro", "офис").getBytes(cyrillic), cyrillic))
                .singleElement()
                .asString()
                .startsWith("офис/");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            quoteCharacter = '`',
            value = {
                "alice,long enough > file: no header row",
                "user,password~a,long enough~A,long enough > row 3: a is also in row 2",
                "user,groups~a,staff,guests > row 2: more cells than the header has",
                "user,groups~a,staff~Total > row 3: one cell only",
                "user,groups~a,\"staff > row 2: a quoted cell is not closed",
                "user,password~a,1.23457E+11 > row 2, password: the spreadsheet took it for a number",
                "user,disabled~a,perhaps > row 2, disabled: \"perhaps\" is not yes or no",
                "user,groups~,staff > row 2, username: \"\" is not a user name",
                "user,name~a,\u001b[2Jb > row 2, displayname: ",
                "user,login,groups~a,b,staff > header: \"login\" means the same as \"user\""
            })
    void whatIsAmbiguousIsRefusedWithItsPlace(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('~', '\n').getBytes(UTF_8), UTF_8))
                .isInstanceOf(ApiException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void anEmptyCellDoesNotEnableAnAccount() {
        byte[] file = "username,enabled\na,\nb,FALSE\nc,Yes".getBytes(UTF_8);

        assertThat(AccountCsv.read(file, UTF_8).edits.stream().map(edit -> edit.disabled))
                .containsExactly(Optional.empty(), Optional.of(true), Optional.of(false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(1)", "'=1", "\"=1\""})
    void anExportHoldsNoFormulaAndReadsBackTheSame(String text) {
        String csv = AccountCsv.write(Stream.of(new Account("a", text, List.of(text), false, "hash", false)));

        assertThat(csv).doesNotContainPattern(",\"?[=+@-]").doesNotContain("hash");
        assertThat(read(csv.getBytes(UTF_8), UTF_8)).containsExactly("a/" + text + "/[" + text + "]/");
    }

    private static List<String> read(byte[] bytes, Charset charset) {
        return AccountCsv.read(bytes, charset).edits.stream()
                .map(edit -> String.join(
                        "/",
                        edit.name,
                        edit.displayName.orElse(""),
                        edit.groups.orElse(List.of()).toString(),
                        edit.password.orElse("")))
                .collect(Collectors.toList());
    }
}
