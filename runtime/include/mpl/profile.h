/* Records a plural value for the profile's page, which plays the frames of each name as a film.

       for (int step = 0; step < steps; step++) {
           t = (xnetN[1].t + xnetS[1].t + xnetE[1].t + xnetW[1].t) / 4;
           mpl_profile_frame("temperature", t);
       }

   Inactive PEs are left blank. The call is not counted, and without --profile does nothing. */
#ifndef MPL_PROFILE_H_INCLUDED
#define MPL_PROFILE_H_INCLUDED

#ifdef _MPL_PROFILE
#pragma mpl library begin
void mpl_profile_frame(const char *name, plural float value);
#pragma mpl library end
#elif defined _MPL
static inline void mpl_profile_frame(const char *name, plural float value)
{
    (void)name, (void)value;
}
#endif

#endif
