package dev.rowan.engine.function.number;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.BoxedFunction;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.operator.Relation;
import dev.rowan.engine.type.DataType;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** IP addresses and subnets. An IPv4 address is dotted text or a long. No name is ever resolved. */
final class Addresses {
    private static final long MAX_IPV4 = 0xFFFF_FFFFL;
    private static final int IPV6_BITS = 128;

    /** The addresses that share their leading bits with one. */
    private record Subnet(BigInteger address, int freeBits) {
        boolean contains(@Nullable BigInteger other) {
            return other != null && address.xor(other).bitLength() <= freeBits;
        }
    }

    private Addresses() {}

    static void register(FunctionRegistry registry) {
        registry.strict("ipv4_parse", DataType.LONG, Parameter.ANY, Addresses::ipv4);
        registry.strict("ipv4_stringify", DataType.STRING, Parameter.ANY, Addresses::stringify);
        registry.rewrite("ipv4_match", Addresses::bindIpv4Match).predicate();
        registry.add("ipv6_match", new BoxedFunction(Addresses::bindIpv6Match, call -> {
            Subnet subnet = subnet(Parameter.TEXT.read(call.arguments().get(1)), IPV6_BITS, Addresses::ipv6);
            return values -> values.getFirst() instanceof String text && subnet.contains(ipv6(text));
        })).predicate();
    }

    private static Expr bindIpv4Match(Arguments arguments) {
        arguments.expect(2);
        Subnet subnet = subnet(arguments.text(1), Integer.SIZE,
                text -> Optional.ofNullable(ipv4(text)).map(BigInteger::valueOf).orElse(null));
        long free = (1L << subnet.freeBits()) - 1;
        Expr address = arguments.type(0).equals(DataType.LONG)
                ? arguments.get(0)
                : Functions.call("ipv4_parse", arguments.get(0));
        Expr within = Functions.call(
                "&&",
                Relation.AT_LEAST.call(address, Expr.of(subnet.address().longValue() & ~free)),
                Relation.AT_MOST.call(address, Expr.of(subnet.address().longValue() | free)));
        return Functions.call("istrue", within);
    }

    private static Expr bindIpv6Match(Arguments arguments) {
        arguments.expect(2);
        subnet(arguments.text(1), IPV6_BITS, Addresses::ipv6);
        return arguments.call(DataType.LONG, arguments.allAs(DataType.STRING));
    }

    private static Subnet subnet(String text, int bits, Function<String, @Nullable BigInteger> parser) {
        int slash = text.indexOf('/');
        BigInteger address = parser.apply(slash < 0 ? text : text.substring(0, slash));
        Number prefix = slash < 0 ? Long.valueOf(bits) : Conversions.toNumber(text.substring(slash + 1));
        if (address == null || !(prefix instanceof Long length) || length < 0 || length > bits) {
            throw RowanException.invalid("Invalid subnet [%s]: expected CIDR notation, such as 10.0.0.0/8", text);
        }
        return new Subnet(address, bits - length.intValue());
    }

    private static @Nullable Long ipv4(Object value) {
        if (!(value instanceof String text)) {
            return value instanceof Long number && number >= 0 && number <= MAX_IPV4 ? number : null;
        }
        long address = 0;
        int at = 0;
        for (int part = 0; part < 4; part++) {
            int start = at;
            int octet = 0;
            while (at < text.length() && at < start + 3 && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
                octet = octet * 10 + text.charAt(at++) - '0';
            }
            if (at == start || octet > 255 || (part < 3 ? !text.startsWith(".", at++) : at != text.length())) {
                return null;
            }
            address = address << 8 | octet;
        }
        return address;
    }

    private static @Nullable String stringify(Object value) {
        Long address = ipv4(value);
        return address == null
                ? null
                : (address >> 24) + "." + (address >> 16 & 255) + "." + (address >> 8 & 255) + "." + (address & 255);
    }

    private static @Nullable BigInteger ipv6(String text) {
        if (text.indexOf(':') < 0) {
            return null;
        }
        try {
            byte[] bytes = Inet6Address.ofLiteral(text.indexOf('%') < 0 ? text : text.substring(0, text.indexOf('%')))
                    .getAddress();
            // An address that maps an IPv4 one comes back as only those four bytes.
            BigInteger mapped = bytes.length == Integer.BYTES ? BigInteger.valueOf(0xFFFFL << 32) : BigInteger.ZERO;
            return new BigInteger(1, bytes).or(mapped);
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }
}
