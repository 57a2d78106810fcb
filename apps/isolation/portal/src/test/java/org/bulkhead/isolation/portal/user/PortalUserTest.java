package org.bulkhead.isolation.portal.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PortalUserTest {
    @Test
    void whatActiveDirectoryAllowsIsAName() {
        assertThat(List.of("mary ann", "r&d", "svc$", "_admin", "a(b)#c", "o'neil+it@example.org"))
                .allSatisfy(name -> assertThat(PortalUser.canonical(name)).contains(name));
    }

    @Test
    void spacingMakesNoSecondNameToGuessUnder() {
        assertThat(PortalUser.canonical(" Mary \u00a0 ANN ")).contains("mary ann");
    }

    @Test
    void theForbiddenAndTheInvisibleAreNoNames() {
        assertThat(List.of("", ". .", "a*", "a/b", "a\\b", "[a]", "<a>", "a\u200bb", "a\u0000", "a".repeat(129)))
                .allSatisfy(name -> assertThat(PortalUser.canonical(name)).isEmpty());
    }
}
