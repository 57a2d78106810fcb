package org.bulkhead.isolation.helper;

import com.google.common.net.InetAddresses;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.onlab.packet.IpAddress;

/** Finds the data connections that FTP's commands and replies announce (RFC 959, RFC 2428). */
final class FtpMessages {
    private static final String NUMBERS = "(\\d{1,3}),(\\d{1,3}),(\\d{1,3}),(\\d{1,3}),(\\d{1,3}),(\\d{1,3})";
    private static final Pattern PORT = Pattern.compile("(?im)^PORT " + NUMBERS + "\\r?$");
    private static final Pattern EPRT =
            Pattern.compile("(?im)^EPRT (\\p{Punct})[12]\\1([0-9a-f.:]{2,45})\\1(\\d{1,5})\\1\\r?$");
    private static final Pattern PASV = Pattern.compile("(?m)^227 [^\\d\\n]{0,80}" + NUMBERS);
    private static final Pattern EPSV = Pattern.compile("(?m)^229 [^(\\n]{0,80}\\((\\p{Punct})\\1\\1(\\d{1,5})\\1\\)");

    private FtpMessages() {}

    /** The ports on which the client waits. A command that names another address than its own would be a bounce attack. */
    static IntStream activePorts(String commands, IpAddress client) {
        return IntStream.concat(
                PORT.matcher(commands)
                        .results()
                        .filter(port -> String.join(".", port.group(1), port.group(2), port.group(3), port.group(4))
                                .equals(client.toString()))
                        .mapToInt(FtpMessages::port),
                EPRT.matcher(commands)
                        .results()
                        .filter(port -> InetAddresses.isInetAddress(port.group(2))
                                && IpAddress.valueOf(port.group(2)).equals(client))
                        .mapToInt(port -> Integer.parseInt(port.group(3))));
    }

    /** The ports on which the server waits. They count for its own address, whatever address it names. */
    static IntStream passivePorts(String replies) {
        return IntStream.concat(
                PASV.matcher(replies).results().mapToInt(FtpMessages::port),
                EPSV.matcher(replies).results().mapToInt(port -> Integer.parseInt(port.group(2))));
    }

    private static int port(MatchResult numbers) {
        return Integer.parseInt(numbers.group(5)) * 256 + Integer.parseInt(numbers.group(6));
    }
}
