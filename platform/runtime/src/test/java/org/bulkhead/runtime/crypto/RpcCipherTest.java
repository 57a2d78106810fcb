package org.bulkhead.runtime.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.bulkhead.runtime.api.ApiException;
import org.junit.jupiter.api.Test;

class RpcCipherTest {
    private final RpcCipher asker = new RpcCipher("secret");
    private final StringBuilder recording = new StringBuilder();
    private final List<String> heard = new ArrayList<>();
    private RpcCipher other = new RpcCipher("secret");
    private UnaryOperator<byte[]> network = UnaryOperator.identity();

    @Test
    void neitherDirectionIsReadableOnTheNetwork() {
        assertThat(ask("password")).isEqualTo("answer to password");
        assertThat(recording).isNotEmpty().doesNotContain("password");
    }

    @Test
    void aNodeThatHasRestartedHearsAQuestionOnce() {
        ask("first");
        other = new RpcCipher("secret");

        assertThat(ask("second")).isEqualTo("answer to second");
        assertThat(heard).containsExactly("first", "second");
    }

    @Test
    void aNodeWithAnotherSecretHearsNothing() {
        other = new RpcCipher("another");

        assertThatThrownBy(() -> ask("password")).hasMessageContaining("clusterSecret");
        assertThat(heard).isEmpty();
    }

    @Test
    void aChangedOrCutQuestionIsNotHeard() {
        ask("first");
        for (int at = 0; at < 120; at++) {
            int place = at;
            network = message -> Arrays.copyOf(message, place);
            assertThatThrownBy(() -> ask("second")).hasCauseInstanceOf(ApiException.class);
            network = message -> {
                message[place] ^= 1;
                return message;
            };
            assertThatThrownBy(() -> ask("second")).hasCauseInstanceOf(ApiException.class);
        }
        assertThat(heard).containsExactly("first");
    }

    private String ask(String question) {
        Function<byte[], CompletableFuture<byte[]>> wire = message -> {
            byte[] reply = other.answer(network.apply(message), plain -> {
                heard.add(new String(plain, UTF_8));
                return ("answer to " + new String(plain, UTF_8)).getBytes(UTF_8);
            });
            recording.append(new String(message, US_ASCII)).append(new String(reply, US_ASCII));
            return CompletableFuture.completedFuture(reply);
        };
        return new String(asker.ask("other", question.getBytes(UTF_8), wire).join(), UTF_8);
    }
}
