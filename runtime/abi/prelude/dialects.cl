/* The start of all mplc's OpenCL C. `nvcc -x cu` takes the same text.

   The runtime sets MPL_GROUP, the size of a work-group; MPL_ON_CPU; MPL_IS_ALIGNED, if no run can
   cross the end of a row; and MPL_IS_MASKED, if the function was called with some PEs inactive. */
#ifndef MPL_GROUP
#define MPL_GROUP 256
#define MPL_ON_CPU 0
#define MPL_IS_ALIGNED 1
#define MPL_IS_MASKED 0
#endif

#ifdef __CUDACC__
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
#define MPL_HAS_DOUBLES 1
#define MPL_ENTRY extern "C" __global__ __launch_bounds__(MPL_GROUP)
#define MPL_FUNCTION static __device__ __forceinline__
#define MPL_GLOBAL
#define MPL_SHARED __shared__
#define MPL_LOCAL
#define mpl_barrier() __syncthreads()
#define mpl_item ((int)threadIdx.x)
#define mpl_group ((int)blockIdx.x)
#define mpl_across ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#define as_float __uint_as_float
#define as_uint __float_as_uint
#define as_double __longlong_as_double
#define as_ulong __double_as_longlong
#define atomic_min atomicMin
#define atomic_max atomicMax
#define atomic_add atomicAdd
#define atomic_and atomicAnd
#define atomic_or atomicOr
#define clz(x) (__clzll(x) - 64 + 8 * (int)sizeof(x))
#define popcount(x) __popcll(x)
#define mpl_saturate(T, x) ((T)(x))
#else
#ifndef MPL_CONTRACTS
#pragma OPENCL FP_CONTRACT OFF
#endif
#if defined cl_khr_fp64 && !defined MPL_HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define MPL_HAS_DOUBLES 1
#endif
#define MPL_ENTRY kernel
#define MPL_FUNCTION static inline __attribute__((always_inline))
#define MPL_GLOBAL global
#define MPL_SHARED local
#define MPL_LOCAL local
#define mpl_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define mpl_item ((int)get_local_id(0))
#define mpl_group ((int)get_group_id(0))
#define mpl_across ((int)get_global_id(0))
#define mpl_saturate(T, x) ((x) == (x) ? convert_##T##_sat(x) : (T)0)
#endif

/* `a` is the earlier value. PoCL's first compilation cannot see into its own `min`. */
#define mpl_add(a, b) ((a) + (b))
#define mpl_mul(a, b) ((a) * (b))
#define mpl_min(a, b) ((b) < (a) ? (b) : (a))
#define mpl_max(a, b) ((b) > (a) ? (b) : (a))
#define mpl_and(a, b) ((a) & (b))
#define mpl_or(a, b) ((a) | (b))

MPL_FUNCTION ulong mpl_swap_bytes(ulong bits, uint size)
{
    ulong swapped = 0;
#pragma unroll
    for (uint i = 0; i < size; i++)
        swapped = swapped << 8 | (bits >> 8 * i & 255);
    return swapped;
}
