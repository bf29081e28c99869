package dev.assay.internal.schema.kotlin;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property, or a parameter of a constructor.
 *
 * @param hasDefault whether it has a value without being given one
 * @param annotations those on the parameter; or on the property itself and its setter's parameter
 */
public record KotlinMember(
    String name,
    KotlinType type,
    boolean hasDefault,
    List<Annotation> annotations,
    @Nullable Method getter,
    @Nullable Method setter) {}
