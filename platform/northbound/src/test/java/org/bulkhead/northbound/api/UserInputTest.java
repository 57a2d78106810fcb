package org.bulkhead.northbound.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserInputTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkAndWindowsLineEndsChangeNothing(String encoding) {
        assertThat(read("\ufeff{\r\n\"a\": \"\u00e9\"\r\n}\r\n".getBytes(Charset.forName(encoding))))
                .isEqualTo(Json.object().put("a", "\u00e9"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{} {}|after the end",
                "[[[[[[[[[[[[[[[[[|nested deeper than 16",
                "[1,]|line 1 column",
                "[111111111111111111111111111111111]|too long",
                "' '|empty"
            })
    void aFaultNamesItsCause(String text, String cause) {
        assertThatThrownBy(() -> read(text.getBytes(UTF_8)))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aCommentIsRefusedWithNoWordOfJacksonsOptions() {
        assertThatThrownBy(() -> read("// note\n{}".getBytes(UTF_8))).hasMessageEndingWith("comment?");
    }

    @Test
    void anEndlessBodyIsRefusedAtTheLimit() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return ' ';
            }
        };

        assertThatThrownBy(() -> Json.read(endless, 100)).hasMessageContaining("limit of 100 bytes");
    }

    @Test
    void aRefusalRepeatsNoControlCharacter() {
        assertThatThrownBy(() -> Addresses.address(UserInput.named("address", "a\n\u001b[2Jb")))
                .hasMessage("address: \"a\ufffd\ufffd[2Jb\" is not an IPv4 or IPv6 address");
    }

    private static JsonNode read(byte[] bytes) {
        return Json.read(new ByteArrayInputStream(bytes), 1000);
    }
}
