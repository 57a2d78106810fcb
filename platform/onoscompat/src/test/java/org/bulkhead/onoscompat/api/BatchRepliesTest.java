package org.bulkhead.onoscompat.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.onosproject.net.DeviceId;

class BatchRepliesTest {
    private static final DeviceId SWITCH = DeviceId.deviceId("of:0000000000000001");

    private final BatchReplies replies = new BatchReplies();

    @Test
    void aBatchIsTimedByItsOwnBarrierReply() {
        replies.barrierReplied(SWITCH, 1);
        replies.expectBarrier(SWITCH);
        assertThat(replies.confirmationTime(SWITCH, 9)).isEqualTo(9);
        replies.barrierReplied(SWITCH, 5);
        assertThat(replies.confirmationTime(SWITCH, 9)).isEqualTo(5);
    }

    @Test
    void aFailedBatchWaitsForItsError() {
        CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS).execute(replies::tableFullReported);
        assertThat(replies.isTableFull(true)).isTrue();
        replies.reset();
        assertThat(replies.isTableFull(false)).isFalse();
    }
}
