package org.bulkhead.botdetect.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** The lengths of the lists, and what botdetect works with. */
@RequiredArgsConstructor
public final class BotdetectStatus {
    public final long bots;
    public final long suspects;

    @JsonPropertyDescription("Since botdetect started")
    public final long examinedFlows;

    @JsonPropertyDescription("The description of the neural network, if one is loaded")
    public final Optional<String> model;
}
