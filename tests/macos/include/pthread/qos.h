// Stands in for Apple's header.
#pragma once

enum qos_class_t : unsigned int { QOS_CLASS_USER_INTERACTIVE = 0x21 };

extern "C" int pthread_set_qos_class_self_np(qos_class_t qos_class, int relative_priority);
