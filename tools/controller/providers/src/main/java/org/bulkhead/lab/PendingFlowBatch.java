package org.bulkhead.lab;

import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.flow.CompletedBatchOperation;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEntry;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchOperation;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFErrorType;

/** A batch of rule changes on its way through one switch, and those of them that failed. */
@RequiredArgsConstructor
final class PendingFlowBatch {
    /** A flow-mod's cookie follows the 8-byte header. Errors quote too little to parse the rest. */
    private static final int COOKIE_OFFSET = 8;

    /** Stock ONOS overlooks all others, so a rule that names a missing meter seems to succeed. */
    private static final Set<OFErrorType> RULE_ERRORS = Set.of(
            OFErrorType.BAD_MATCH, OFErrorType.BAD_INSTRUCTION, OFErrorType.BAD_ACTION, OFErrorType.FLOW_MOD_FAILED);

    private final FlowRuleBatchOperation operation;
    private final Set<FlowRule> failed = ConcurrentHashMap.newKeySet();

    long id() {
        return operation.id();
    }

    /** The batch's flow-mods and its barrier all carry this transaction id. */
    long xid() {
        return Integer.toUnsignedLong((int) id());
    }

    void fail(FlowRule rule) {
        failed.add(rule);
    }

    void failAll() {
        rules().forEach(this::fail);
    }

    /** Fails the rule whose flow-mod the error quotes. */
    void fail(OFErrorMsg error) {
        if (!RULE_ERRORS.contains(error.getErrType())) {
            return;
        }
        ByteBuffer request = ByteBuffer.wrap(error.getData().getData());
        if (request.limit() < COOKIE_OFFSET + Long.BYTES) {
            failAll();
        } else {
            long cookie = request.getLong(COOKIE_OFFSET);
            rules().filter(rule -> rule.id().value() == cookie).forEach(this::fail);
        }
    }

    CompletedBatchOperation result() {
        return new CompletedBatchOperation(failed.isEmpty(), Set.copyOf(failed), operation.deviceId());
    }

    private Stream<FlowRule> rules() {
        return operation.getOperations().stream().map(FlowRuleBatchEntry::target);
    }
}
