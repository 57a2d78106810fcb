package org.bulkhead.botdetect.api;

import java.util.List;
import java.util.Locale;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** A host on the black list or the grey list, and why. */
@RequiredArgsConstructor
public final class HostVerdict {
    public enum Verdict {
        BOT,
        SUSPECT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final IpAddress address;
    public final Verdict verdict;
    public final List<Evidence> evidence;
}
