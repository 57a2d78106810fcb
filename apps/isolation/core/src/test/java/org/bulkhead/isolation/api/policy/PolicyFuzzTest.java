package org.bulkhead.isolation.api.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.bulkhead.isolation.review.PolicyLinter;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

/** Damages the manual's policy, one to three values at a time. */
class PolicyFuzzTest {
    private static final Pattern VALUE = Pattern.compile("\"[^\"]*\"(?!:)|(?<=[ \\[])[0-9]+");
    private static final List<String> ODD = List.of(
            "null",
            "[]",
            "{}",
            "[[1]]",
            "true",
            "-1",
            "0",
            "1e400",
            "4294967296",
            "\"\"",
            "\"\\u0000\"",
            "\"\\ud800\"",
            "\"::/0\"",
            "\"::ffff:1.2.3.4\"",
            "\"fe80::1%eth0\"",
            "\"1.2.3.4/33\"",
            "\"/\"",
            "\"of:/\"",
            "\"of:1/-1\"",
            "\"of:0000000000000001/99999999999999999999\"",
            "\"http://[\"",
            "\"0-65535\"",
            "\"\u0661\"");

    @Property(tries = 1500, seed = "9", shrinking = ShrinkingMode.OFF)
    void aPolicyIsRefusedWithItsCauseOrReadsBackTheSame(@ForAll long seed) throws IOException {
        Random dice = new Random(seed);
        String manual = Files.readString(Path.of("../../../docs/reference/policy.md"));
        String text = manual.split("```(json)?")[1];
        for (int changes = 1 + dice.nextInt(3); changes > 0; changes--) {
            List<MatchResult> values = VALUE.matcher(text).results().collect(Collectors.toList());
            MatchResult victim = values.get(dice.nextInt(values.size()));
            String other = dice.nextBoolean()
                    ? ODD.get(dice.nextInt(ODD.size()))
                    : values.get(dice.nextInt(values.size())).group();
            text = text.substring(0, victim.start()) + other + text.substring(victim.end());
        }

        Policy policy;
        try {
            policy = Policy.read(
                    Json.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), Policy.MAX_BYTES));
        } catch (ApiException refusal) {
            assertThat(refusal).hasMessageContaining(": ");
            return;
        }
        assertThat(Policy.read(policy.toJson()).etag).isEqualTo(policy.etag);
        assertThat(PolicyLinter.warnings(policy)).isEqualTo(PolicyLinter.warnings(Policy.read(policy.toJson())));
    }
}
