package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import lombok.Builder;

/**
 * How well first packets predict elephants. Shares are from 0 to 1, and were measured on connections that the model was
 * not trained on.
 */
@Builder
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class ModelQuality {
    public final OffloadSettings.Classifier classifier;
    public final boolean trained;
    public final long learnt;
    public final int trainings;
    public final int adopted;

    // These are null until there is a model.
    public final Integer examples;
    public final Integer leaves;
    public final Long judged;
    public final Double precision;
    public final Double recall;
    public final Double byteRecall;
    public final Double flaggedShare;

    @JsonPropertyDescription("Why the latest training failed, if it did")
    public final String failure;
}
