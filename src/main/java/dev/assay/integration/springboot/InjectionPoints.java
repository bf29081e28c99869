package dev.assay.integration.springboot;

import static java.util.Objects.requireNonNull;

import dev.assay.Extractor;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.MethodParameter;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Finds the parameters and fields into which Spring will inject an extractor. Makes no bean. */
final class InjectionPoints {
  private final Class<?> owner;
  private final List<DependencyDescriptor> found = new ArrayList<>();

  private InjectionPoints(Class<?> owner) {
    this.owner = ClassUtils.getUserClass(owner);
  }

  /** Those of the bean's factory method or constructor, and of its members. */
  static List<DependencyDescriptor> ofBean(DefaultListableBeanFactory beans, String name) {
    try {
      var definition = (RootBeanDefinition) beans.getMergedBeanDefinition(name);
      if (definition.isAbstract()) {
        return List.of();
      }
      // This resolves the definition, but answers for a FactoryBean with the type of its product.
      beans.getType(name, false);
      Class<?> type = definition.getResolvableType().resolve();
      if (type == null) {
        return List.of();
      }
      InjectionPoints points = new InjectionPoints(type);
      if (definition.getInstanceSupplier() == null && !definition.hasConstructorArgumentValues()) {
        points.addCreatorOf(definition, beans);
      }
      points.found.addAll(ofMembers(type));
      return points.found;
    } catch (BeansException | LinkageError e) {
      return List.of(); // Spring reports this itself, if the bean is ever made.
    }
  }

  /** Those of annotated fields and methods, inherited ones included. */
  static List<DependencyDescriptor> ofMembers(Class<?> type) {
    InjectionPoints points = new InjectionPoints(type);
    try {
      ReflectionUtils.doWithFields(points.owner, points::addField);
      ReflectionUtils.doWithMethods(points.owner, points::addMethod);
    } catch (IllegalStateException mentionsAMissingClass) {
      return List.of();
    }
    return points.found;
  }

  static AnnotatedType annotatedType(DependencyDescriptor point) {
    Field field = point.getField();
    return field != null
        ? field.getAnnotatedType()
        : requireNonNull(point.getMethodParameter()).getParameter().getAnnotatedType();
  }

  private void addCreatorOf(RootBeanDefinition definition, DefaultListableBeanFactory beans) {
    if (definition.getFactoryMethodName() != null) {
      Method method = definition.getResolvedFactoryMethod();
      if (method != null && takesExtractor(method)) {
        String holder = definition.getFactoryBeanName();
        Class<?> holderType = holder == null ? null : beans.getType(holder, false);
        addParameters(method, holderType == null ? method.getDeclaringClass() : holderType);
      }
      return;
    }
    Constructor<?>[] constructors = owner.getDeclaredConstructors();
    for (Constructor<?> constructor : constructors) {
      if (takesExtractor(constructor)
          && (constructors.length == 1
              || mustBeInjected(constructor)
              || constructor.equals(BeanUtils.findPrimaryConstructor(owner)))) {
        addParameters(constructor, owner);
      }
    }
  }

  private void addField(Field field) {
    if (field.getType() == Extractor.class && mustBeInjected(field)) {
      add(new DependencyDescriptor(field, true), owner);
    }
  }

  private void addMethod(Method method) {
    if (takesExtractor(method) && mustBeInjected(method)) {
      addParameters(method, owner);
    }
  }

  private void addParameters(Executable executable, Class<?> containingClass) {
    Class<?>[] types = executable.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (types[i] == Extractor.class) {
        add(
            new DependencyDescriptor(MethodParameter.forExecutable(executable, i), true),
            containingClass);
      }
    }
  }

  private void add(DependencyDescriptor point, Class<?> containingClass) {
    point.setContainingClass(containingClass); // It resolves a superclass's type variables.
    found.add(point);
  }

  private static boolean takesExtractor(Executable executable) {
    return List.of(executable.getParameterTypes()).contains(Extractor.class);
  }

  private static boolean mustBeInjected(AnnotatedElement member) {
    MergedAnnotations annotations = MergedAnnotations.from(member);
    MergedAnnotation<Autowired> autowired = annotations.get(Autowired.class);
    return autowired.isPresent()
        ? autowired.getBoolean("required")
        : annotations.isPresent("jakarta.inject.Inject")
            || annotations.isPresent("jakarta.annotation.Resource");
  }
}
