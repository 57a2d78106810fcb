package org.bulkhead.isolation.dot1x.session;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;
import org.onlab.packet.EAP;
import org.onlab.packet.EAPOL;

/** What a supplicant sends (IEEE 802.1X), and the frames that answer it. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class EapolMessage {
    private static final int HEADER_BYTES = 4;
    private static final int MAX_EAP_BYTES = 2_048;

    /** Supplicants take any later version's frames, and old ones only this. */
    private static final byte VERSION = 1;

    final byte type;
    /** The whole EAP response, if it is one. */
    final byte[] response;

    /** Empty for what is malformed, and for what only an authenticator sends. */
    static Optional<EapolMessage> parse(byte[] eapol) {
        if (eapol.length < HEADER_BYTES) {
            return Optional.empty();
        }
        if (eapol[1] == EAPOL.EAPOL_START || eapol[1] == EAPOL.EAPOL_LOGOFF) {
            return Optional.of(new EapolMessage(eapol[1], new byte[0]));
        }
        return whole(
                        eapol[1] == EAPOL.EAPOL_PACKET
                                ? Arrays.copyOfRange(eapol, HEADER_BYTES, eapol.length)
                                : new byte[0],
                        EAP.RESPONSE)
                .map(eap -> new EapolMessage(EAPOL.EAPOL_PACKET, eap));
    }

    /** An EAP request or response without its padding, if it is whole and has this code. */
    static Optional<byte[]> whole(byte[] eap, byte code) {
        int length = eap.length < EAP.EAP_HDR_LEN_REQ_RESP
                ? 0
                : Short.toUnsignedInt(ByteBuffer.wrap(eap).getShort(2));
        boolean fits = length >= EAP.EAP_HDR_LEN_REQ_RESP && length <= Math.min(eap.length, MAX_EAP_BYTES);
        return fits && eap[0] == code ? Optional.of(Arrays.copyOf(eap, length)) : Optional.empty();
    }

    static byte identifierOf(byte[] eap) {
        return eap[1];
    }

    static byte[] framed(byte[] eap) {
        return ByteBuffer.allocate(HEADER_BYTES + eap.length)
                .put(VERSION)
                .put(EAPOL.EAPOL_PACKET)
                .putShort((short) eap.length)
                .put(eap)
                .array();
    }

    static byte[] identityRequest(byte identifier) {
        return new EAP(EAP.REQUEST, identifier, EAP.ATTR_IDENTITY, null).serialize();
    }

    static byte[] verdict(boolean success, byte identifier) {
        return new EAP(success ? EAP.SUCCESS : EAP.FAILURE, identifier, (byte) 0, null).serialize();
    }

    /** The name that the device claims, if this is the answer to that question. */
    Optional<byte[]> identity() {
        return Optional.of(Arrays.copyOfRange(response, EAP.EAP_HDR_LEN_REQ_RESP, response.length))
                .filter(name ->
                        response[HEADER_BYTES] == EAP.ATTR_IDENTITY && name.length <= RadiusPacket.MAX_VALUE_BYTES);
    }
}
