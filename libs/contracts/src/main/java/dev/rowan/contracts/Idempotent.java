package dev.rowan.contracts;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a call that does no harm if it is carried out twice, so that it can go to another replica when its reply is
 * lost. Every GET is taken to be one. Any other call is sent again only if it certainly had no effect.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Idempotent {}
